#ifndef FABRIC_H
#define FABRIC_H

#define FABRIC_MAJOR 4
#define FABRIC_MINOR 1

#ifndef FABRIC_BUILDING
#include <stddef.h>
#endif

#if defined(__GNUC__) && __GNUC__ >= 4
#define FABRIC_API __attribute__((visibility("default")))
#define FABRIC_DEPRECATED(why) __attribute__((deprecated(why)))
#elif defined(_WIN32)
#define FABRIC_API __declspec(dllimport)
#define FABRIC_DEPRECATED(why) __declspec(deprecated(why))
#else
#define FABRIC_API
#define FABRIC_DEPRECATED(why)
#endif

#if defined(__cplusplus)
extern "C" {
#endif

typedef struct fabric_group* Fabric_Group;
typedef struct fabric_layout* Fabric_Layout;
typedef struct fabric_request* Fabric_Request;
typedef struct {
  int origin, tag, error;
  size_t bytes;
} Fabric_Status;

@SECTIONS@
#if defined(__cplusplus)
}
#endif

#if defined(__cplusplus) && !defined(FABRIC_WITHOUT_CLASSES)
#include "fabric/classes.h"
#endif

#endif

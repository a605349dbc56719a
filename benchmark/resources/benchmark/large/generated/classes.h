#ifndef FABRIC_CLASSES_H
#define FABRIC_CLASSES_H

#include <stdarg.h>

#include <iostream>
#include <map>
#include <utility>

namespace fabric {

@SECTIONS@
}  // namespace fabric

#endif

/*
 * Service @N@. Each call has a second name, which a profiler can use to reach the real one.
 */
typedef struct fabric_service@N@* Fabric_Service@N@;
FABRIC_API extern struct fabric_service@N@ fabric_default_service@N@;

#define FABRIC_SERVICE@N@_DEFAULT (&fabric_default_service@N@)
#define FABRIC_SERVICE@N@_NULL ((Fabric_Service@N@)0)
#define FABRIC_SERVICE@N@_NAME_LENGTH 256
#define FABRIC_SERVICE@N@_ERROR (100 + @N@)
#if FABRIC_MAJOR >= 4 && !defined(FABRIC_SERVICE@N@_SMALL_COUNTS)
#define FABRIC_SERVICE@N@_COUNT long
#else
#define FABRIC_SERVICE@N@_COUNT int
#endif

FABRIC_API int Fabric_Open@N@(Fabric_Group group, const char* name, int flags, Fabric_Service@N@* service);
FABRIC_API int Fabric_Close@N@(Fabric_Service@N@* service);
FABRIC_API int Fabric_Send@N@(Fabric_Service@N@ service, const void* buffer, FABRIC_SERVICE@N@_COUNT count,
                              Fabric_Layout layout, int destination, int tag, Fabric_Request* request);
FABRIC_API int Fabric_Receive@N@(Fabric_Service@N@ service, void* buffer, FABRIC_SERVICE@N@_COUNT count,
                                 Fabric_Layout layout, int origin, int tag, Fabric_Status* status);
FABRIC_API int Fabric_Exchange@N@(Fabric_Service@N@ service, const void* outgoing, const int outgoingCounts[],
                                  Fabric_Layout outgoingLayout, void* incoming, const int incomingCounts[],
                                  Fabric_Layout incomingLayout, Fabric_Group group, Fabric_Request* request);
FABRIC_API int Fabric_Query@N@(Fabric_Service@N@ service, int key, void* value, int* found);
FABRIC_API int Fabric_Poll@N@(Fabric_Service@N@ service, int count, Fabric_Request requests[], int* done);
FABRIC_API int Fabric_Flush@N@(Fabric_Service@N@ service) FABRIC_DEPRECATED("Poll the requests instead.");

FABRIC_API int Real_Open@N@(Fabric_Group group, const char* name, int flags, Fabric_Service@N@* service);
FABRIC_API int Real_Close@N@(Fabric_Service@N@* service);
FABRIC_API int Real_Send@N@(Fabric_Service@N@ service, const void* buffer, FABRIC_SERVICE@N@_COUNT count,
                            Fabric_Layout layout, int destination, int tag, Fabric_Request* request);
FABRIC_API int Real_Receive@N@(Fabric_Service@N@ service, void* buffer, FABRIC_SERVICE@N@_COUNT count,
                               Fabric_Layout layout, int origin, int tag, Fabric_Status* status);
FABRIC_API int Real_Exchange@N@(Fabric_Service@N@ service, const void* outgoing, const int outgoingCounts[],
                                Fabric_Layout outgoingLayout, void* incoming, const int incomingCounts[],
                                Fabric_Layout incomingLayout, Fabric_Group group, Fabric_Request* request);
FABRIC_API int Real_Query@N@(Fabric_Service@N@ service, int key, void* value, int* found);
FABRIC_API int Real_Poll@N@(Fabric_Service@N@ service, int count, Fabric_Request requests[], int* done);


#ifndef SHMEM_POOLS_H
#define SHMEM_POOLS_H

@SECTIONS@

#endif

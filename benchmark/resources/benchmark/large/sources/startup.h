#ifndef SHMEM_STARTUP_H
#define SHMEM_STARTUP_H

#include "runtime.h"

#include <algorithm>
#include <iostream>
#include <mutex>
#include <sstream>
#include <string>
#include <thread>

#include "direct.h"

namespace shmem {

__host__ std::map<std::string, std::string> parseSettings(const std::string& text);

}  // namespace shmem

#endif

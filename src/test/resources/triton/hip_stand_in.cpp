// The calls of HIP's runtime that reach a module's variables. Host memory stands in for the GPU's.
#include <elf.h>
#include <hip/hip_runtime_api.h>

#include <cstring>
#include <map>
#include <string>
#include <vector>

struct ihipModule_t {
  std::map<std::string, std::vector<char>> variables;
};

static hipError_t last_error = hipSuccess;
extern "C" {
hipError_t synchronize_result = hipSuccess;
}

static hipError_t fail(hipError_t error) { return last_error = error; }

// Like HIP, it knows only the objects in the code object's dynamic symbols.
hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  const char* file = static_cast<const char*>(image);
  const auto* header = reinterpret_cast<const Elf64_Ehdr*>(file);
  const auto* sections = reinterpret_cast<const Elf64_Shdr*>(file + header->e_shoff);
  *module = new ihipModule_t;
  for (const Elf64_Shdr* table = sections; table < sections + header->e_shnum; table++) {
    if (table->sh_type != SHT_DYNSYM) continue;
    const auto* symbols = reinterpret_cast<const Elf64_Sym*>(file + table->sh_offset);
    for (const Elf64_Sym* symbol = symbols; symbol < symbols + table->sh_size / sizeof *symbol; symbol++) {
      if (ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT || symbol->st_shndx == SHN_UNDEF) continue;
      const Elf64_Shdr& section = sections[symbol->st_shndx];
      auto& bytes = (*module)->variables[file + sections[table->sh_link].sh_offset + symbol->st_name];
      bytes.resize(symbol->st_size);
      if (section.sh_type != SHT_NOBITS)
        memcpy(bytes.data(), file + section.sh_offset + (symbol->st_value - section.sh_addr), bytes.size());
    }
  }
  return hipSuccess;
}

// HIP gives a __managed__ variable the size and the initial value of its second symbol.
hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* size, hipModule_t module, const char* name) {
  auto found = module->variables.find(std::string(name) + ".managed");
  if (found == module->variables.end()) found = module->variables.find(name);
  if (found == module->variables.end()) return fail(hipErrorNotFound);
  *address = found->second.data();
  *size = found->second.size();
  return hipSuccess;
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t to, void* from, size_t size) {
  memcpy(to, from, size);
  return hipSuccess;
}

hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t size) {
  memcpy(to, from, size);
  return hipSuccess;
}

hipError_t hipDeviceSynchronize() { return synchronize_result == hipSuccess ? hipSuccess : fail(synchronize_result); }

hipError_t hipGetLastError() {
  hipError_t error = last_error;
  last_error = hipSuccess;
  return error;
}

const char* hipGetErrorString(hipError_t error) {
  static std::string text;
  return (text = "error " + std::to_string(error)).c_str();
}

// A toolchain that is not installed is passed over, except in CI.
return dev.rocmbitcode.testing.Llvm.at(rocm).isWanted()

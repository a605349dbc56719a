import dev.rocmbitcode.testing.LeftOut
import dev.rocmbitcode.testing.Llvm

def llvm = Llvm.at(rocm)
def recipe = "src/it/$basedir.name"

// A toolchain that is not installed is passed over, except in CI.
if (!llvm.isWanted()) {
    LeftOut.note(recipe, "needs the toolchain at $rocm")
    return false
}
// Its POM asks for less only of the toolchain in /usr.
if (basedir.name == 'dh-comms-aliases-and-versions' && llvm.major() < 19 && rocm != '/usr') {
    LeftOut.note(recipe, 'needs LLVM 19 or later')
    return false
}
LeftOut.noteRun(recipe)
return true

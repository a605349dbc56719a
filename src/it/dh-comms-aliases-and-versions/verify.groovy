import dev.rocmbitcode.testing.Built

def built = new Built(basedir, rocm)
// As the POM's profile has it.
def old = rocm == '/usr'
def names = old ? ['cdna2', 'gfx1030', 'gfx90a'] : ['cdna2', 'cdna3', 'gfx1030', 'gfx90a', 'gfx942']
def versions = old ? [5] : [5, 6]

assert built.files('lib') == names.collectMany { name -> versions.collect { "dh_comms_dev_${name}_co${it}.bc" as String } }
for (version in versions) {
    def alias = "dh_comms_dev_cdna2_co${version}.bc"
    assert built.symbols(alias) == ['s_submit_block_size', 'v_submit_address']
    assert built.ir(alias).text().contains("code_object_version\", i32 ${version}00")
    assert !built.ir(alias).text().contains('"target-cpu"')
    assert built.output("lib/$alias").toFile().bytes == built.output("lib/dh_comms_dev_gfx90a_co${version}.bc").toFile().bytes
}
assert built.log().count('compile dh_comms_dev.h') == (old ? 2 : 3)
built.assertConsumable('dh_comms_dev_cdna2_co5.bc', 'gfx90a', 'kernel.hip', 'kernel')
if (!old) {
    built.assertConsumable('dh_comms_dev_cdna3_co5.bc', 'gfx942', 'kernel.hip', 'kernel')
}

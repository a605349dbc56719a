import dev.rocmbitcode.testing.Built

def built = new Built(basedir, rocm)
def library = 'librocshmem_device_gfx90a.bc'

assert built.files('lib') == ['librocshmem_device_gfx1030.bc', library]
assert built.symbols(library) == ['context_size', 'gda_pe', 'ionic_pe', 'mlx5_pe', 'put', 'ro_mpi'].collect { "rocshmem_$it" as String }
assert built.ir(library).body('rocshmem_context_size').contains('ret i32 28')
assert built.ir(library).calls('rocshmem_put').isEmpty()
assert !built.ir(library).text().contains('code_object_version')
for (target in ['gfx90a:xnack-', 'gfx90a:xnack+']) {
    built.assertConsumable(library, target, 'kernel.hip', 'kernel')
}
assert built.log().count("warning: unused parameter 'unused'") == 1

def byDefault = "../../default/lib/$library"
assert built.symbols(byDefault) == ['rocshmem_context_size', 'rocshmem_ipc_pe', 'rocshmem_put']
assert built.ir(byDefault).body('rocshmem_context_size').contains('ret i32 8')

assert built.log().contains('[WARNING] No bitcode is built, as ifToolchainMissing allows')
assert !new File(basedir, 'target/no-rocm/lib').exists()
if (!new File('/sys/class/kfd').exists()) {
    assert built.log().contains('[WARNING] No bitcode is built, as ifNoGpuTargets allows')
    assert !new File(basedir, 'target/no-target/lib').exists()
}

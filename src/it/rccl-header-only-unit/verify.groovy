import dev.rocmbitcode.testing.Built

def built = new Built(basedir, rocm)

assert built.files('lib') == ['librccl_device.bc']
assert built.files('include') == ['device_wrapper.h']
assert built.symbols('librccl_device.bc') == ['rcclBarrierArrive', 'rcclPeerPointer', 'rcclThreadRank']
assert built.ir('librccl_device.bc').calls('rcclPeerPointer').isEmpty()
assert !built.ir('librccl_device.bc').text().contains('alloca')
assert built.output('obj/rccl_device/gfx90a/final/librccl_device.ll').toFile().text == built.ir('librccl_device.bc').text()
built.assertConsumable('librccl_device.bc', 'gfx90a', 'kernel.hip', 'kernel')

assert built.log().count('compile device_wrapper_impl.h') == 1
assert built.log().indexOf('BUILD SUCCESS') < built.log().indexOf('ROCm ')
assert built.log() =~ /librccl_device.bc  3 exports  \d+ kB/
assert !built.log().contains('[WARNING] compile')

import dev.rocmbitcode.testing.Built

def built = new Built(basedir, rocm)
def before = built.ir('../obj/nccl/gfx90a/optimized.bc')
def after = built.ir('libnccl_gfx90a.bc')

assert before.text().contains('nvvm-reflect-ftz') && before.text().contains('needs-ftz')
assert !after.text().contains('ftz')
assert after.text().contains('!"kept-flag", i32 7')
assert after.text() =~ /!nccl.scrub.test = !\{!\d+}/
assert after.code('ncclRank') == before.code('ncclRank')

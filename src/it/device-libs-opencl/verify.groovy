import dev.rocmbitcode.testing.Built

def built = new Built(basedir, rocm)
def ir = built.ir('quick.bc')

assert built.symbols('quick.bc') == ['quick_log', 'quick_native_log', 'quick_ratio', 'quick_twice']
assert built.symbols('quick.bc').every { ir.definition(it).startsWith('define linkonce_odr protected ') }
assert ir.body('quick_native_log').contains(' afn ') && !ir.body('quick_log').contains(' afn ')
assert ir.body('quick_ratio').contains('@__oclc_finite_only_opt')
assert !ir.text().contains('target-cpu')

float quick_native_log(float x) { return __builtin_logf(x); }

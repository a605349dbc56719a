float quick_log(float x) { return __builtin_logf(x); }

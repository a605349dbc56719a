extern const __constant bool __oclc_finite_only_opt;

float quick_twice(float x);

float quick_ratio(float x, float y) { return __oclc_finite_only_opt || y != 0 ? quick_twice(x) / y : 0; }

#include "support.h"

typedef @TYPE@ real;

real series_@FIRST@(real x);

real series_@UNIT@(real x) {
  real whole = ROUND(x * (real)1.@UNIT@);
  real rest = STEP(whole, (real)-0.@UNIT@7, x);
  real sum = (real)0.00@UNIT@1;
  for (int term = 9; term > 0; term--) sum = STEP(sum, rest, (real)1 / (term + @UNIT@));
#if @UNIT@ != @FIRST@
  if (rest > 1) sum -= series_@FIRST@(rest);
#endif
  real result = SCALE(sum, (int)whole);
  return __oclc_finite_only_opt || x < 700 ? result : (real)INFINITY;
}

#include <lanes.h>

int lanes_sum(int value) {
  for (int step = 1; step < lanes_count(); step *= 2) value += lanes_read(value, lanes_self() ^ step);
  return value;
}

int lanes_scan(int value) {
  for (int step = 1; step < lanes_count(); step *= 2) {
    int earlier = lanes_read(value, lanes_self() - step);
    if (lanes_self() >= step) value += earlier;
  }
  return value;
}

// Names that come to the same Python identifier, or that Python cannot take as they are.
namespace geo {
__device__ float area(float side) { return side * side; }
__device__ int size() { return 1; }
__device__ int höhe(int ä) { return ä; }
__device__ int नाम() { return 2; }
}  // namespace geo
__device__ int geo_area(int radius) { return 3 * radius * radius; }
__device__ int geo_size;

namespace a {
__device__ int b_c() { return 3; }
}  // namespace a
namespace a_b {
__device__ int c() { return 4; }
}  // namespace a_b

extern "C" {
__device__ double geo_area(double radius) { return 3.14 * radius * radius; }
__device__ int del() { return 5; }
__device__ int del_() { return 6; }
__device__ int __debug__(int __debug__, int _generator) { return __debug__ + _generator; }
__device__ int __getattr__() { return 7; }
__device__ int größe(int ä, int ö) { return ä - ö; }
static __device__ int first_name(int x) { return x + 8; }
__device__ int second_name(int) __attribute__((alias("_ZL10first_namei")));
}

struct Box {
  int content;
  __device__ Box(int);
  __device__ Box(float);
  __device__ ~Box();
  __device__ operator int() const;
  __device__ int operator()(int) const;
};
__device__ Box::Box(int whole) : content(whole) {}
__device__ Box::Box(float part) : content(part * 100) {}
__device__ Box::~Box() { content = 0; }
__device__ Box::operator int() const { return content; }
__device__ int Box::operator()(int x) const { return content * x; }

struct Bag {
  __device__ operator int() const;
  __device__ bool operator<(int) const;
  __device__ int operator-(int) const;
};
__device__ Bag::operator int() const { return 9; }
__device__ bool Bag::operator<(int x) const { return 9 < x; }
__device__ int Bag::operator-(int x) const { return 9 - x; }

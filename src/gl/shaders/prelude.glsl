// What the kernels expect of their includer. Each shader first defines LANES.

#define KERNEL
#define LARGE_KERNEL
#define IN(Type) Type
#define INOUT(Type) inout Type

#if LANES == 1
#define Real float
#define Mask bool
#define less(a, b) ((a) < (b))
#define any(mask) (mask)
Mask both(Mask a, Mask b) { return a && b; }
Mask either(Mask a, Mask b) { return a || b; }
Mask but_not(Mask a, Mask b) { return a && !b; }
#else
#define Real vec4
#define Mask bvec4
#define less(a, b) lessThan(Real(a), Real(b))
Mask both(Mask a, Mask b) { return Mask(uvec4(a) & uvec4(b)); }
Mask either(Mask a, Mask b) { return Mask(uvec4(a) | uvec4(b)); }
Mask but_not(Mask a, Mask b) { return both(a, not(b)); }
#endif

#define greater(a, b) less(b, a)
Real select(Mask mask, Real yes, Real no) { return mix(no, yes, mask); }
Real fnma(Real a, Real b, Real c) { return fma(-a, b, c); }
Real rough_rsqrt(Real value) { return inversesqrt(value); }
Real rough_reciprocal(Real value) { return 1.0 / value; }

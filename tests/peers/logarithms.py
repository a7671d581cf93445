"""Fresh logarithms with known answers, from PARI/GP."""

from typing import NamedTuple

from .programs import gp

# A curve with the discriminant -7 has any order that a norm allows, so a subgroup's size can be chosen.
DRAW = r"""
prime_order(bits) = {
  my(E); until(#E && isprime(ellcard(E)),
    my(p = randomprime([2^(bits - 1), 2^bits])); E = ellinit([random(p), random(p)], p));
  [E, ellcard(E), 1];
}
subgroup(bits, size) = {
  my(l, r, t, v, p, c, E);
  until(kronecker(-7, l) == 1, l = randomprime([2^(size - 1), 2^size]));
  r = lift(sqrt(Mod(-7, l)));
  until((t^2 + 7*v^2) % 4 == 0 && #binary(p = (t^2 + 7*v^2) / 4) == bits && ispseudoprime(p),
    v = random(2^(bits \ 2 - 1)); t = (2 + r*v) % l + l * random(2^(bits \ 2 + 1) \ l));
  until(ellmul(E, random(E), p + 1 - t) == [0], c = random(p - 1) + 1; E = ellinit([-35*c^2, 98*c^3], p));
  [E, l, (p + 1 - t) / l];
}
instance(bits, size) = {
  my([E, l, h] = if(bits == size, prime_order(bits), subgroup(bits, size)), P, k = random(l - 1) + 1);
  until(P != [0], P = ellmul(E, random(E), h));
  print(strjoin(lift(concat([[E.p, E.a4, E.a6], P, ellmul(E, P, k), [l, k]])), " "));
}
"""


class Instance(NamedTuple):
    """(u, v) is `log` times (x, y), a point of this prime `order` on y² = x³ + ax + b."""

    p: int
    a: int
    b: int
    x: int
    y: int
    u: int
    v: int
    order: int
    log: int

    def flags(self) -> list[str]:
        curve = f"--p {self.p} --a {self.a} --b {self.b}"
        return f"log {curve} --base {self.x},{self.y} --point {self.u},{self.v} --order {self.order}".split()


def instances(bits: int, size: int, count: int, seed: int) -> list[Instance]:
    """Over fields of `bits`, in subgroups of `size` bits."""
    lines = gp(f"{DRAW}setrand({seed}); for(i = 1, {count}, instance({bits}, {size}))")
    return [Instance(*map(int, line.split())) for line in lines]

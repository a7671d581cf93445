\\ Seeded curves, random and awkward, and what PARI/GP says about them.

prime_of(bits, class = Mod(1, 2)) = my(p); until(p % class.mod == lift(class), p = randomprime([2^(bits - 1), 2^bits])); p;
nonzero(p) = 1 + random(p - 1);
pick(list) = list[1 + random(#list)];

\\ A random twist, in the same short form.
with_j(j, p) =
{
  my(c = Mod(nonzero(p), p), k);
  j = Mod(j, p);
  if (j == 0, return([p, lift([0, 0, 0, 0, c])]));
  if (j == 1728, return([p, lift([0, 0, 0, c, 0])]));
  k = j / (1728 - j);
  [p, lift([0, 0, 0, 3 * k * c^2, 2 * k * c^3])];
}

\\ Up to `steps` isogenies of degree l away.
walk(j, p, l, steps) =
{
  for (i = 1, steps, my(roots = polrootsmod(polmodular(l, 0, Mod(j, p), 'y), p)); if (#roots, j = lift(pick(roots))));
  j;
}

\\ 4p = t^2 - D v^2, where `conductor` divides v and t is `class`. Some choices have no such prime.
cm_prime(bits, D, conductor, class) =
{
  my(size = 2^min(bits \ 2 + 1, 128), t, v, n);
  for (tries = 1, 5000,
    v = conductor * (1 + random(size \ (conductor * sqrtint(-D)) + 1));
    t = if (type(class) == "t_INT", class, lift(class) + class.mod * random(size \ class.mod + 1));
    n = t^2 - D * v^2;
    if (n % 4 == 0 && n >= 512 && logint(n / 4, 2) < 256 && ispseudoprime(n / 4), return(n / 4)));
  error("no prime");
}

cm_curve(D, p) = with_j(lift(pick(polrootsmod(polclass(D), p))), p);

\\ For every class of conductor, 4p = t^2 - D v^2 is odd for some t and v.
discriminants = [-3, -4, -11, -12, -16, -19, -27, -35, -43, -51, -67, -163, -427, -1555];

random_curve(bits) = my(p = prime_of(bits)); [p, vector(5, i, if (i > 3 || bits % 4 == 0, random(p)))];

awkward_curve(bits) =
{
  my(p = prime_of(bits), D = pick(discriminants), l = pick([2, 3, 5, 7, 13, 37]), family = random(10), n);
  if (family == 0, return(with_j(pick([0, 1728]), p)));
  if (family == 1, return(with_j(walk(pick([0, 1728]), p, l, 1 + random(2)), p)));
  if (family == 2, return(cm_curve(D, cm_prime(bits, D, 1, Mod(0, 1)))));
  \\ Supersingular, with a general j.
  if (family == 3, p = prime_of(bits, Mod(3, 4)); return(with_j(walk(1728, p, pick([2, 3, 5, 7]), 6), p)));
  \\ Far from cyclic: Frobenius is 1 modulo n.
  if (family == 4, n = 1 + random(2^(bits \ 2 - 3)); return(cm_curve(D, cm_prime(bits, D, 2 * n, Mod(2, 2 * n)))));
  \\ Trace 1 or -1.
  if (family == 5, D = pick([-11, -19, -43, -67, -163]); return(cm_curve(D, cm_prime(bits, D, 1, 1))));
  \\ Somewhere on a deep volcano.
  if (family == 6, p = cm_prime(bits, D, l^(bits \ 24 + 1), Mod(0, 1));
    return(with_j(walk(lift(ellinit(cm_curve(D, p)[2], p).j), p, l, random(4)), p)));
  \\ p next to a multiple of 32 bits.
  if (family == 7, n = 2^(32 * max(1, bits \ 32)); p = if (random(2) || n == 2^256, precprime(n), nextprime(n));
    return([p, [0, 0, 0, random(p), random(p)]]));
  \\ Tiny coefficients, and rational torsion.
  if (family == 8, return([p, vector(5, i, random(5) - 2) % p]));
  n = random(p); [p, [1 - n, -n, -n, 0, 0] % p];
}

until_found(bits) = iferr(awkward_curve(bits), failure, until_found(bits), errname(failure) == "e_USER");

any_curve(bits, awkward) =
{
  my(curve);
  until(#ellinit(curve[2], curve[1]), curve = if (awkward, until_found(bits), random_curve(bits)));
  curve;
}

print_count(bits, awkward) = my(c = any_curve(bits, awkward), E = ellinit(c[2], c[1])); print([c[1], c[2], ellcard(E), lift(E.j)]);

\\ Over F_2 and F_3, PARI holds coefficients as field elements.
integers(list) = [if (type(term) == "t_FFELT", simplify(term.pol), lift(term)) | term <- list];

\\ Every rational kernel polynomial of odd degree l other than p, from the factors of the division polynomial.
kernels(E, l) =
{
  my(p = E.p, G = ellinit(integers(E[1..5])), found = List());
  my(multiples = vector(l \ 2, k, ellxn(G, k) * Mod(1, p)));
  foreach (factormod(elldivpol(G, l), p)[, 1], f,
    if (poldegree(f) > l \ 2, next);
    my(u = Mod('y, subst(f, 'x, 'y)), h = liftpol(prod(k = 1, l \ 2, 'x - subst(multiples[k][1], 'x, u) / subst(multiples[k][2], 'x, u))));
    if (poldegree(h, 'y) <= 0, listput(found, Vecrev(simplify(liftall(h))))));
  Set(found);
}

image(E, kernel) = integers(ellisogeny(E, Polrev(kernel) * E.disc^0, 1));

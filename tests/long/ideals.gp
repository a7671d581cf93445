\\ Left ideals of O0 whose kernels are rational, and their curves' j-invariants by Velu's formulas.

frobenius(P) = if(P == [0], P, [P[1]^p, P[2]^p]);
rotate(P) = if(P == [0], P, [-P[1], i * P[2]]);
act(E, v, P) = my(Q = frobenius(P), T = [P, rotate(P), Q, rotate(Q)]); \
  fold((R, S) -> elladd(E, R, S), [ellmul(E, T[k], v[k]) | k <- [1..4]]);

\\ Twice a random element of O0 whose norm N divides.
element(N) = {
  while(1,
    my(v = vector(4, k, random(4 * N)), a);
    if(!issquare(Mod(-v[2]^2 - p * (v[3]^2 + v[4]^2), 4 * N), &a), next);
    v[1] = lift(a);
    if((v[1] - v[4]) % 2 == 0 && (v[2] - v[3]) % 2 == 0, return(v)));
}

\\ Prints [N, twice the generator, j]. 2N must divide p + 1. The kernel is the dual's image of E0[N].
ideal(prime, N) = {
  p = prime; i = ffgen(Mod(1, p) * (x^2 + 1), 'i);
  my(E = ellinit([1, 0], i), v, K);
  until(ellorder(E, K, N) == N,
    v = element(N);
    K = act(E, [v[1], -v[2], -v[3], -v[4]], ellmul(E, random(E), (p + 1) / (2 * N))));
  my(n = N);
  while(n > 1,
    my(l = factor(n)[1, 1], step);
    n /= l; step = ellisogeny(E, ellmul(E, K, n));
    K = if(n > 1, ellisogenyapply(step[2], K)); E = ellinit(step[1], i));
  print([N, v, Vecrev(E.j.pol, 2)]);
}

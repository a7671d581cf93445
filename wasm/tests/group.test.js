// The group's methods, against published values and their definitions.

import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "isoscope";

const builds = await Promise.all(["simd128", "portable"].map((backend) => load({ backend })));

for (const { backend, field, curve, integers } of builds) {
  test(`integers, units and polynomials on ${backend}`, () => {
    // Cole's factors.
    assert.deepEqual(integers.factor(2n ** 67n - 1n), [
      [193707721n, 1],
      [761838257287n, 1],
    ]);
    assert.deepEqual([integers.isPrime(91), integers.nextPrime(89), integers.randomPrime(90, 100)], [false, 97n, 97n]);
    assert.deepEqual(
      [integers.kronecker(2, 5), integers.crt([2, 3], [5, 7]), integers.crt([0, 1], [2, 4])],
      [-1, 17n, undefined],
    );
    assert.deepEqual(integers.classPolynomial(-8), [-8000n, 1n]);

    const F = field(101).standardExtension(2, "a");
    assert.equal(F.modulus(), "a^2 + 97*a + 2");
    const [a, x] = [F.multiplicativeGenerator(), F.randomElement({ seed: 7 })];
    assert.deepEqual([a.norm(), a.trace(), a.multiplicativeOrder(), a.isSquare()], [2n, 4n, 10200n, false]);
    assert.ok(
      a.pow(x.log(a)).equals(x) && x.frobenius(-1).equals(x.pow(101)) && x.pow(3).nthRoot(3).pow(3).equals(x.pow(3)),
    );
    assert.equal(x.pow(6).nthRoots(6).length, 6);
    const quadratic = F.polynomial(a.minimalPolynomial());
    assert.deepEqual(
      quadratic
        .pow(2)
        .roots()
        .map(([root, times]) => `${root} ${times}`),
      ["a 2", "100*a + 4 2"],
    );
    const [quotient, remainder] = quadratic.mul("x + 1").add(5).divRem(quadratic);
    assert.deepEqual(
      [`${quotient}`, `${remainder}`, quadratic.isIrreducible(), quadratic.factor().length],
      ["x + 1", "5", false, 2],
    );

    const [embedding, v] = F.extensionBy([a.neg(), 0, 0, 1], "v");
    assert.ok(v.pow(3).equals(embedding.element(a)) && embedding.preimage(v.pow(3)).equals(a));
    assert.equal(`${embedding.coordinates(v.pow(4), v)}`, "a*x");
  });

  test(`pairings, bases and duals on ${backend}`, () => {
    // Hoffstein, Pipher and Silverman, example 5.43.
    const small = curve(field(631), { a: 30, b: 34 });
    assert.ok(small.point(36, 60).weilPairing(small.point(121, 387), 5).equals(242));
    assert.deepEqual(curve("secp256k1").endomorphismRing(), { discriminant: -3n, conductor: 1n });

    const base = curve(field(431), { a: 1, b: 0 });
    const [embedding] = base.field().embeddings(field(431, { degree: 2 }));
    const E = embedding.curve(base);
    assert.deepEqual(
      [E.invariants(), E.trace(), base.orderOver(2), E.twists().length],
      [[432n, 432n], -862n, 432n ** 2n, 4],
    );
    const [P, Q] = E.torsionBasis(48, { seed: 1 });
    assert.deepEqual(P.mul(5).add(Q.mul(7)).logInBasis(P, Q), [5n, 7n]);
    assert.equal(P.mul(9).log(P, { bound: 10 }), 9n);
    assert.deepEqual([P.mul(9).log(P), Q.log(P), P.divisionPoints(3).length], [9n, undefined, 9]);
    assert.ok(P.mul(2).tatePairing(Q, 48).equals(P.tatePairing(Q, 48).pow(2)));
    assert.throws(() => base.torsionBasis(16), /extension of degree 2/);

    const phi = E.isogeny([P, Q.mul(24)]);
    assert.ok(phi.dual().after(phi).equals(E.multiplication(96)) && !phi.neg().equals(phi));
    const { xNumerator, xDenominator } = phi.rationalMaps();
    assert.ok(xNumerator.evaluate(Q.xy()[0]).div(xDenominator.evaluate(Q.xy()[0])).equals(phi.image(Q).xy()[0]));
    assert.equal(E.changeVariables(2, 3, 4, 5).changeOfVariables().join(), "2,3,4,5");
    assert.equal(E.isomorphisms(E).length, 4);
    assert.ok(E.frobenius().equals(E.multiplication(-431)));

    // The module has fewer slots than this, so the early isogenies are made again.
    const [first] = E.isomorphisms(E);
    const long = Array.from({ length: 300 }).reduce((chain) => chain.neg(), first);
    assert.ok(long.after(first).image(P).equals(P) && phi.after(long).equals(phi));
  });
}

//! The one list of routes. The service's router and OpenAPI document come from it, and the npm package's
//! and the web app's methods and types from that document.

/// Calls the macro `$route` for each: with its summary, its method, its name, its path and its tag; and then
/// with a POST route's types and an example, or a GET route's list. This is not a stable interface.
#[doc(hidden)]
#[macro_export]
macro_rules! for_each_route {
    ($route:ident) => {
        $route! {
            /// Validate a public key
            POST validate, "/v1/keys/validate", "Keys", ValidateRequest => Verdict,
            { "params": "csidh-512", "key": "6", "encoding": "integer" }
        }
        $route! {
            /// Validate many public keys
            POST validate_batch, "/v1/keys/validate-batch", "Keys", BatchRequest => BatchAnswer,
            { "params": "toy-419", "keys": ["158", "1", "2"], "encoding": "integer" }
        }
        $route! {
            /// Show which curve a name, a text or a file stands for
            POST describe, "/v1/curves/describe", "Curves", DescribeRequest => DescribeAnswer,
            { "curve": "EllipticCurve(GF(163), [145, 49])" }
        }
        $route! {
            /// Test whether a curve is supersingular
            POST supersingular, "/v1/curves/supersingular", "Curves", SupersingularRequest => SupersingularAnswer,
            { "curve": { "p": "2^127 - 1", "a": "1", "b": "0" }, "certificate": true }
        }
        $route! {
            /// Count a curve's points
            POST count, "/v1/curves/count", "Curves", CountRequest => CountAnswer,
            { "curve": { "p": "2^127 - 1", "a": "-3", "b": "7" } }
        }
        $route! {
            /// Check a claimed number of points, without counting
            POST check_order, "/v1/curves/check-order", "Curves", CheckOrderRequest => CheckOrderAnswer,
            { "curve": "Curve25519", "order": "8 * (2^252 + 27742317777372353535851937790883648493)" }
        }
        $route! {
            /// Audit a curve and what is claimed of it
            POST audit, "/v1/curves/audit", "Curves", AuditRequest => AuditAnswer,
            { "curve": { "p": "2^127 - 1", "a": "-3", "b": "7" }, "seconds": 10 }
        }
        $route! {
            /// Find the first curve of a family with a prime order, or a given cofactor
            POST search, "/v1/curves/search", "Curves", SearchRequest => SearchAnswer,
            { "curve": { "p": "2^61 - 1", "a": "-3" }, "vary": "b", "from": "1", "seconds": 10 }
        }
        $route! {
            /// Decide whether two curves are isogenous
            POST isogenous, "/v1/curves/isogenous", "Curves", IsogenousRequest => IsogenousAnswer,
            { "curves": ["Curve25519", { "p": "2^255 - 19", "a": "-3", "b": "7" }] }
        }
        $route! {
            /// List a curve's isogenies of one prime degree
            POST neighbors, "/v1/curves/neighbors", "Curves", NeighborsRequest => NeighborsAnswer,
            { "curve": { "p": "617", "a": "347", "b": "76" }, "degree": 7 }
        }
        $route! {
            /// Convert a curve and its points to another model
            POST convert, "/v1/curves/convert", "Curves", ConvertRequest => ConvertAnswer,
            { "curve": "Ed25519", "to": "montgomery", "points": [["0", "-1"]] }
        }
        $route! {
            /// Find the structure of a curve's group, and its generators
            POST group, "/v1/curves/group", "Curves", GroupRequest => GroupAnswer,
            { "curve": { "p": "431", "a": "-1", "b": "0" } }
        }
        $route! {
            /// Find a basis of a curve's n-torsion subgroup
            POST torsion, "/v1/curves/torsion", "Curves", TorsionRequest => TorsionAnswer,
            { "curve": { "p": "431", "modulus": "i^2 + 1", "a": "1", "b": "0" }, "order": "16" }
        }
        $route! {
            /// List the isomorphisms between two curves
            POST isomorphisms, "/v1/curves/isomorphisms", "Curves", IsomorphismsRequest => IsomorphismsAnswer,
            { "curves": [{ "p": "101", "a": "2", "b": "3" }, { "p": "101", "a": "32", "b": "91" }] }
        }
        $route! {
            /// Find an ordinary curve's ring of endomorphisms
            POST endomorphisms, "/v1/curves/endomorphisms", "Curves", EndomorphismsRequest => EndomorphismsAnswer,
            { "curve": { "p": "101", "a": "2", "b": "3" } }
        }
        $route! {
            /// Compute the Weil or Tate pairing of two points
            POST pairing, "/v1/points/pairing", "Points", PairingRequest => PairingAnswer,
            { "curve": { "p": "631", "a": "30", "b": "34" }, "points": [["36", "60"], ["121", "387"]], "order": "5", "kind": "weil" }
        }
        $route! {
            /// Find a discrete logarithm
            POST log, "/v1/points/log", "Points", LogRequest => LogAnswer,
            { "curve": { "p": "9739", "a": "497", "b": "1768" }, "base": ["2339", "2213"], "point": ["9467", "2742"] }
        }
        $route! {
            /// Multiply a point
            POST multiply, "/v1/points/multiply", "Points", MultiplyRequest => PointAnswer,
            { "curve": { "p": "9739", "a": "497", "b": "1768" }, "point": ["2339", "2213"], "scalar": "7863" }
        }
        $route! {
            /// Add points
            POST add, "/v1/points/add", "Points", AddRequest => PointAnswer,
            { "curve": { "p": "9739", "a": "497", "b": "1768" }, "points": [["493", "5564"], ["1539", "4742"]] }
        }
        $route! {
            /// Find a point's order
            POST order, "/v1/points/order", "Points", OrderRequest => OrderAnswer,
            { "curve": { "p": "9739", "a": "497", "b": "1768" }, "point": ["2339", "2213"] }
        }
        $route! {
            /// Find the points with a given x
            POST lift, "/v1/points/lift", "Points", LiftRequest => LiftAnswer,
            { "curve": { "p": "9739", "a": "497", "b": "1768" }, "x": "2339" }
        }
        $route! {
            /// Compute the isogeny with a given kernel
            POST from_kernel, "/v1/isogenies/from-kernel", "Isogenies", FromKernelRequest => FromKernelAnswer,
            { "curve": { "p": "617", "a": "347", "b": "76" }, "kernel_polynomial": "x^3 + 50*x^2 + 41*x + 211", "maps": true }
        }
        $route! {
            /// Find a path of isogenies between two curves
            POST find, "/v1/isogenies/find", "Isogenies", FindRequest => FindAnswer,
            { "curves": [{ "p": "617", "a": "347", "b": "76" }, { "p": "617", "a": "75", "b": "260" }], "seconds": 10 }
        }
        $route! {
            /// Map a curve's isogeny volcano
            POST volcano, "/v1/volcano", "Pictures", VolcanoRequest => VolcanoAnswer,
            { "curve": { "p": "10993", "a": "5054", "b": "3283" } }
        }
        $route! {
            /// Follow the walks that test a curve for supersingularity
            POST walk, "/v1/volcano/walk", "Pictures", WalkRequest => WalkAnswer,
            { "curve": { "model": "montgomery", "p": "419", "a": "158" } }
        }
        $route! {
            /// Multiply a point with the Montgomery ladder
            POST ladder, "/v1/ladder", "Pictures", LadderRequest => LadderAnswer,
            { "curve": { "model": "montgomery", "p": "419", "a": "0" }, "x": "5", "scalar": "420", "trace": true }
        }
        $route! {
            /// Verify a certificate
            POST verify, "/v1/certificates/verify", "Certificates", VerifyRequest => VerifyAnswer,
            { "certificate": {
                "version": 1, "curve": { "p": "419", "ainvs": ["0", "158", "0", "1", "0"] },
                "supersingular": true, "x": "13", "order": "105", "primes": ["7", "5", "3"]
            } }
        }
        $route! {
            /// Verify a signature of SQIsign: version 3.0, or a research variant
            POST verify_signature, "/v1/sqisign/verify", "Signatures", SignatureRequest => SignatureAnswer,
            {
                "params": "SQIsign_p324_3",
                "public_key": "86ec94e8c8cab84279413080804f9dfecc6b119c5c47d3dee66a2f16ac7208f3b803c2894445baa3094ca3cc7d88f84652a5f4cd8eee24f4d34dc15f259d0aefae4c5ac14378a98a073003f0731d1dd02d2902",
                "signature": "6e3241eb474c0a1e7fff19265303abfaa21bfa2940c33a6a2c0dceaf73a847a656444edc4a439f4b21c9bf04aafabe089d83c886157e5c4d32a498c3a2566e8da589340534bc494ae03e302dc73dab0c2b2c5f4bef99411e1f06388bc603481c48f5d8e647b8d41e324a0530b8e6cbb48c3366804ed25b89f8258eb1fd643b29322b462f1b74f83711c570963768051a1afc3b68afad1e37fd78d0502265f1d731e49b7bc78ac0f90e2cdbc252f21b4d5c611d9d58051c92eeb89afe9545017e7295b3cf04440404",
                "message": ""
            }
        }
        $route! {
            /// Verify many signatures of SQIsign
            POST verify_signature_batch, "/v1/sqisign/verify-batch", "Signatures", SignatureBatchRequest => SignatureBatchAnswer,
            { "params": "SQIsign_p324_3", "items": [{ "public_key": "00", "signature": "00", "message": "" }] }
        }
        $crate::for_each_deuring_route! { $route }
        $route! {
            /// List the named parameter sets
            GET params, "/v1/params", "Keys", ParamsList: ParamsInfo = named_params, "The parameter sets"
        }
        $route! {
            /// List the named curves
            GET curves, "/v1/curves", "Curves", CurveList: CurveInfo = named_curves, "The curves"
        }
    };
}

#[cfg(feature = "deuring")]
#[doc(hidden)]
#[macro_export]
macro_rules! for_each_deuring_route {
    ($route:ident) => {
        $route! {
            /// Find the curve of a left ideal
            POST ideal_to_curve, "/v1/deuring/ideal-to-curve", "Deuring", IdealRequest => IdealAnswer,
            { "level": 1, "norm": "79", "generator": ["1", "0", "1", "0"] }
        }
    };
}

#[cfg(not(feature = "deuring"))]
#[doc(hidden)]
#[macro_export]
macro_rules! for_each_deuring_route {
    ($route:ident) => {};
}

import { generateKeyPairSync, hash, randomBytes, sign } from "node:crypto";
import { isoCBOR } from "@simplewebauthn/server/helpers";

const [PRESENT, VERIFIED, HAS_KEY] = [0x01, 0x04, 0x40];

const encoded = (bytes) => Buffer.from(bytes).toString("base64url");

const dataOf = (site, flags) => Buffer.concat([hash("sha256", site, "buffer"), Buffer.from([flags, 0, 0, 0, 0])]);

/** A passkey in software, which can also give the wrong answers that a browser would never pass on. */
export function authenticator(home) {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const id = randomBytes(16);
  const { x, y } = publicKey.export({ format: "jwk" });
  const [kind, algorithm, curve] = [2, -7, 1];
  const cose = isoCBOR.encode(
    new Map([
      [1, kind],
      [3, algorithm],
      [-1, curve],
      [-2, Buffer.from(x, "base64url")],
      [-3, Buffer.from(y, "base64url")],
    ]),
  );
  const clientData = (type, challenge, origin) => Buffer.from(JSON.stringify({ type, challenge, origin }));
  return {
    credentialId: encoded(id),
    publicKey: encoded(cose),
    create({ challenge, rp }, { origin = home, verified = true } = {}) {
      const head = dataOf(rp.id, PRESENT | HAS_KEY | (verified ? VERIFIED : 0));
      const authData = Buffer.concat([head, Buffer.alloc(16), Buffer.from([0, id.length]), id, cose]);
      const attestation = new Map(Object.entries({ fmt: "none", attStmt: new Map(), authData }));
      return {
        credentialId: encoded(id),
        clientDataJSON: encoded(clientData("webauthn.create", challenge, origin)),
        attestationObject: encoded(isoCBOR.encode(attestation)),
      };
    },
    answer({ nonce, options }, { origin = home, verified = true } = {}) {
      const data = dataOf(options.rpId, PRESENT | (verified ? VERIFIED : 0));
      const client = clientData("webauthn.get", options.challenge, origin);
      return {
        nonce,
        credentialId: encoded(id),
        clientDataJSON: encoded(client),
        authenticatorData: encoded(data),
        signature: encoded(sign("sha256", Buffer.concat([data, hash("sha256", client, "buffer")]), privateKey)),
      };
    },
  };
}

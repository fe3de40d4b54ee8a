/** The public half of a passkey. It serves one origin, such as https://desk.example.ts.net. */
export interface Passkey {
  /** Short, for the owner to type and to compare. */
  id: string;
  name: string;
  origin: string;
  /** Both in base64url. The key is in COSE. */
  credentialId: string;
  publicKey: string;
}

/** What an authenticator answered, in base64url, with the nonce that made its challenge unlike any other. */
export interface Assertion {
  nonce: string;
  credentialId: string;
  clientDataJSON: string;
  authenticatorData: string;
  signature: string;
}

/** Only a record, by which anyone can check an approval. A passkey's power comes from outside the desk. */
export interface PasskeyFact {
  type: "passkey";
  change: "added" | "removed";
  passkey: Passkey;
}

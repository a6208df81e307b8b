export interface VaultTables {
  /** One row for each version of a source's text. The key is a digest, so replicas with other files can share it. */
  vault_sources: { key: string; units: Uint8Array; vectors: Uint8Array };
  /** Apart from the rows above, which would otherwise be written again each day. */
  vault_uses: { key: string; used_at: number };
}

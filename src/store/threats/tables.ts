export type ThreatTables = Record<never, never>;

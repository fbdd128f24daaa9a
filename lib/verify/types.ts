import type { Delivery, Gate, Phase } from '@/lib/ledger/work';

export const verdictWords = {
  verified: 'Verified',
  out_of_date: 'Out of date',
  incomplete: 'Incomplete',
  running: 'Verifying',
};

/** Was the page checked, and is that still true? */
export interface Verdict {
  runId: string;
  status: keyof typeof verdictWords;
  /** Sentences: what differs from the record's snapshot, and what the record still lacks. */
  changed: string[];
  open: string[];
  resumable: boolean;
  snapshot: { digest: string; inputs: number };
  phases: { id: string; label: string; status: Phase['status']; notes: string[] }[];
  gates: { id: string; label: string; status: Gate['status']; snapshot?: string; log?: string }[];
  deliveries: { id: string; label: string; status: Delivery['status']; role?: string; failures: string[] }[];
}

export interface PageVerdict extends Verdict {
  startedBy: { id: string; name: string };
  startedAt: string;
  /** Whether this reader may have the whole record, with its reports. */
  showsEvidence: boolean;
}

// The parts of Loop's reports that the page reads. Paths of evidence have become addresses.

type Child = Node | string | null | undefined | false;

interface Problem { code: string; message: string; hint: string }

interface Issue {
  id: string; severity: string; message: string; expected: string; observed: string;
  screenshot: string | null; source: string | null; suggestion: string | null;
}

interface Clause { text: string; reads_as: string | null; verdict: string; reason: string }

/** What a trial, a flow in a check, a loop, an audit, a review and a capture have in common. */
interface Evidence {
  verdict?: string; clauses?: Clause[]; issues?: Issue[]; warnings?: Issue[]; notes?: string[];
  recording?: { video: string | null; screenshot?: string | null } | null;
  proof?: { mp4: string } | null;
  error?: Problem | null;
}

interface Flow { criteria: string; reads_as: string[]; expects?: string[][]; steps: Record<string, unknown>[] }

interface Requirement {
  id: string; revision: number; text: string; retired: string | null; flow: Flow | null;
  last_state: string | null;
}

interface Change {
  kind: string; requirement_id: string | null; before: Requirement | null; after: Requirement | null;
  flags: { message: string; weakens: boolean }[];
  trial: Evidence | null;
}

interface Draft {
  draft_id: string; state: string; stale: boolean; from_file: boolean; weakens: boolean;
  changes: Change[]; created_at: string; decided_at: string | null;
  planning?: { model: string; failed_attempts: string[]; trace: string | null };
}

interface Checked extends Evidence {
  id: string; revision: number; text: string; state: string; cause: string | null;
  reproduction: string[]; related_files: string[]; flaky?: boolean;
}

interface Check {
  run_id: string; status: string; verdict: string; accepted: boolean; stale: boolean;
  blockers: { code: string; message: string }[];
  requirements: Checked[]; source_version: string; started_at: string;
}

interface CheckSummary {
  run_id: string; started_at: string; status: string; verdict: string; accepted: boolean;
  passed: number; requirements: number;
}

interface Ledger { url: string; run: string | null; requirements: Requirement[]; drafts: Draft[] }

interface Sample { app: string; preset: string | null; presets: { preset: string; about: string }[] }

interface Workspace {
  name: string; may_approve: boolean; may_write_flows: boolean; has_model: boolean;
  activity: string | null;
  ledger?: Ledger; check?: Check; sample?: Sample;
  history?: { decisions: Draft[]; checks: CheckSummary[] };
}

interface LoopSummary {
  loop_id: string; mode: string | null; target: string | null; criteria: string[];
  iterations: number; verdict: string | null; updated_at: string; problem: string | null;
  triggered?: boolean;
}

interface LoopReport extends Evidence {
  status?: string; reason?: string; iteration?: number; round?: number;
  diff?: Record<string, string[]>;
  audit?: { screenshots: Shot[] }; screenshots?: Shot[];
  recent_events?: { detections: { description: string; screenshot: string | null }[] }[];
}

interface Shot { path: string | null; viewport: [number, number] }

/** Asks the server to do something in the workspace on the screen, and shows the result. */
type Act = (action: Record<string, unknown>) => Promise<void>;

/** A page of the UI. `refresh` tells whether something is running, so that it should come soon again. */
interface View { element: HTMLElement; refresh(): Promise<boolean> }

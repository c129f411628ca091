// The parts of Loop's reports that the page reads. Paths of evidence have become addresses.

type Child = Node | string | null | undefined | false;

interface Problem { code: string; message: string; hint: string }

interface Issue {
  id: string; severity: string; message: string; expected: string; observed: string;
  screenshot: string | null; source: string | null; suggestion: string | null; steps?: string[];
  requirement?: { text: string };
}

interface Clause { text: string; reads_as: string | null; verdict: string; reason: string }

/** What a trial, a flow in a check, a loop, an audit, a review and a capture have in common. */
interface Evidence {
  verdict?: string; clauses?: Clause[]; issues?: Issue[]; warnings?: Issue[]; notes?: string[];
  recording?: { video: string | null; screenshot?: string | null; duration_s: number; steps: Step[] } | null;
  proof?: { mp4: string } | null;
  error?: Problem | null;
}

interface Step { number: number; description: string; start_s: number; failure: string | null }

interface Flow {
  criteria: string; reads_as: string[]; expects?: string[][]; steps: object[];
  name?: string; login?: string; after?: string; alone?: boolean;
}

interface Reading {
  text: string; reads_as: string | null; ignored?: string[]; readings?: string[];
  reason: string | null; span: { start: number; end: number } | null; suggestion: string | null;
}

interface LineReading { line: number; steps: string[]; clauses: Reading[]; error: Problem | null }

interface FlowExplanation { lines: LineReading[]; clauses: Reading[]; error: Problem | null }

interface Requirement {
  id: string; revision: number; text: string; retired: string | null; flow: Flow | null; steps_in_words?: string[];
  last_state: string | null;
}

interface Change {
  kind: string; requirement_id: string | null; before: Requirement | null; after: Requirement | null;
  flags: { code: string; message: string; weakens: boolean }[];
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
  run_id: string; status: string; verdict: string; accepted: boolean; was_accepted: boolean; stale: boolean;
  blockers: { code: string; message: string }[];
  requirements: Checked[]; source_version: string; started_at: string; url?: string; url_given?: boolean;
}

interface CheckSummary {
  run_id: string; started_at: string; status: string; verdict: string; accepted: boolean;
  passed: number; requirements: number; url?: string;
}

interface Ledger { url: string; run: string | null; approval: string; requirements: Requirement[]; drafts: Draft[] }

interface Sample { app: string; preset: string | null; next: string | null; presets: { preset: string; about: string }[] }

interface Workspace {
  name: string; may_approve: boolean; may_write_flows: boolean; has_model: boolean;
  activity: string | null;
  ledger?: Ledger; check?: Check; sample?: Sample;
  history?: { decisions: Draft[]; checks: CheckSummary[] };
}

interface LoopSummary {
  loop_id: string; mode: string | null; target: string | null; criteria: string[];
  iterations: number; verdict: string | null; updated_at: string; problem: string | null;
  busy: boolean; triggered?: boolean; stop_reason?: string; state?: string;
}

interface Listing { loops: LoopSummary[]; checks: LoopSummary[]; drafts: LoopSummary[] }

interface Recorded extends Evidence {
  coverage: { frames_judged: number; frames_missed: number; unobserved: string[] };
}

interface Omission { what: string; reason: string }

interface Iteration extends Recorded {
  iteration: number; verdict: string; flaky?: boolean; diff: Record<string, string[]>;
  repeats?: { runs: number; passed: number };
  audit?: {
    viewports: [number, number][]; screenshots: Shot[];
    controls_tried: number; controls_skipped: Omission[]; ignored: Omission[];
  };
  explore?: { pages: number; controls_tried: number; forms_tried: number; flows: { text: string }[] };
}

interface ReviewCheck { name: string; ran: boolean; verdict: string; detail: string }

interface Packet extends Evidence {
  round: number; goal: string | null; status: string; reason: string; flaky?: boolean;
  changes: { priority: number; change: string; why: string; required: boolean }[];
  works: string[]; caveats: string[]; checks: ReviewCheck[]; diff: Record<string, string[]>; screenshots: Shot[];
}

interface MatchRound { round: number; status: string; reason: string; account: string; diff: Record<string, string[]> }

interface Match {
  loop_id: string; goal: string; status: string; stop_reason: string | null;
  summary: {
    why: string; criteria: string[]; rounds: MatchRound[]; checks: ReviewCheck[];
    final_version: { commit: string | null; changed_files: string[]; screenshots: Shot[] } | null;
    biggest_fixes: Issue[]; issues: Issue[]; caveats: string[]; proof: { mp4: string } | null;
  };
}

interface Monitor {
  monitor_id: string; condition: string; clauses: Reading[]; checks: number; files_judged: number | null;
  triggered: boolean; finished: boolean; event_count: number; notes: string[];
  recent_events: {
    check: number; source: string; at: string; detections: { description: string; screenshot: string | null }[];
  }[];
  undecided: { check: number; source: string; reason: string }[];
}

interface Look extends Recorded {
  look_id: string; url: string; outline: string; text: string; screenshot: string | null; complete: boolean;
}

interface Capture extends Recorded { capture_id: string }

/** The report of anything that has an id. */
type Entry = Iteration | Packet | Match | Monitor | Look | Capture | Check | Draft;

interface Shot { path: string | null; viewport: [number, number] }

/** Asks the server to do something in the workspace on the screen, and shows the result. */
type Act = (action: Record<string, unknown>) => Promise<void>;

/** The workspace on the screen: its name in routes, its state, and the way to change it. */
interface Desk { space: string; workspace: Workspace; act: Act }

/** A page of the UI. `refresh` tells whether something is running, so that it should come soon again. */
interface View { element: HTMLElement; refresh(): Promise<boolean> }

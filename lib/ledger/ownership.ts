/** A working tree is edited by one run at a time. */
import type { Work } from './work';

/** An interrupted run holds nothing, which is how one that crashed is made to let go. */
function editingPhases({ phases, interruption }: Work): string[] {
  if (interruption) return [];
  return Object.entries(phases).flatMap(([name, { status, owns }]) =>
    status === 'in_progress' && owns?.length ? name : [],
  );
}

/** Whether this revision begins to edit the tree, or goes back to editing it. */
export function claimsTree(before: Work | null, after: Work): boolean {
  const held = before ? editingPhases(before) : [];
  return editingPhases(after).some((name) => !held.includes(name));
}

export function ownershipProblems(work: Work, others: Work[]): string[] {
  return others
    .filter((other) => other.run_id !== work.run_id && other.project.root === work.project.root)
    .flatMap((other) =>
      editingPhases(other).map(
        (phase) =>
          `The run "${other.run_id}" is editing this tree in its phase "${phase}". Wait for that, record ` +
          'its interruption, or use another worktree.',
      ),
    );
}

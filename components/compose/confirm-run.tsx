import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import type { Confirmation } from '@/lib/runs/types';
import { whyAsked } from '@/lib/runs/why-asked';

export default function ConfirmRun({
  question,
  verb = 'Run',
  onAnswer,
}: {
  question: Confirmation;
  verb?: string;
  onAnswer(yes: boolean): void;
}) {
  return (
    <Dialog
      title={`${verb} this with your rights?`}
      description={whyAsked(question)}
      onClose={() => onAnswer(false)}
    >
      <ul className="wrap-anywhere list-disc space-y-1 rounded-lg bg-warn-soft py-2.5 pr-3 pl-7">
        {question.touches.map((touch) => (
          <li key={touch}>{touch}</li>
        ))}
      </ul>
      <DialogActions>
        <Button onClick={() => onAnswer(false)}>Cancel</Button>
        <Button variant="primary" onClick={() => onAnswer(true)}>
          {verb}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

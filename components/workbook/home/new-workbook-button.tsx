import { Plus } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { openDialog } from '../dialogs';

export function NewWorkbookButton({ projectId }: { projectId?: string }) {
  return (
    <Button
      variant="primary"
      icon={Plus}
      onClick={() => openDialog(import('./new-workbook-dialog'), { projectId })}
    >
      New workbook
    </Button>
  );
}

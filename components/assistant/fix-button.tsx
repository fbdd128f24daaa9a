import { Sparkles } from 'lucide-react';
import { useLive } from '@/components/live/live-provider';
import { Button } from '@/components/ui/button';
import { MODEL_SETTINGS_PATH } from '@/lib/agents/types';
import { hasAssistant, panelOpen, request, selectedBlock } from './state';

const FIX = 'Fix this error';

export function FixButton({ blockId, error }: { blockId: string; error: string }) {
  const { document } = useLive();
  if (!hasAssistant(document) || error.endsWith(MODEL_SETTINGS_PATH)) return null;

  function fix(): void {
    selectedBlock.set(blockId);
    request.set({ text: FIX, blockId });
    panelOpen.set(true);
  }

  return (
    <Button size="sm" variant="ghost" icon={Sparkles} className="-my-1 -mr-1.5 print:hidden" onClick={fix}>
      {FIX}
    </Button>
  );
}

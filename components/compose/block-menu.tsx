import { Eraser, FastForward, FileCode, ListChecks, Trash2 } from 'lucide-react';
import { openHistory } from '@/components/analysis/state';
import { useLive } from '@/components/live/live-provider';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { isBusy } from './run-bar';
import { useBlockRun } from './runs-provider';

export interface BlockMenuProps {
  id: string;
  /** Set for a script block. */
  onConvert?(): void;
  onRemove(): void;
}

/** Open for as long as it is rendered, under the button that asked for it. */
export default function BlockMenu({
  id,
  onConvert,
  onRemove,
  button,
  onClose,
}: BlockMenuProps & { button: HTMLElement; onClose(): void }) {
  const { readOnly } = useLive();
  const { view, actions } = useBlockRun(id);
  const busy = isBusy(view);
  return (
    <Menu
      open
      align="end"
      aria-label="Block actions"
      aria-labelledby={undefined}
      trigger={
        <button type="button" aria-hidden tabIndex={-1} className="pointer-events-none absolute inset-0" />
      }
      onOpenChange={onClose}
      onInteractOutside={(event) => button.contains(event.target as Node) && event.preventDefault()}
      onCloseAutoFocus={(event) => {
        event.preventDefault();
        if (document.activeElement === document.body) button.focus();
      }}
    >
      <MenuItem icon={FastForward} disabled={busy} onSelect={() => actions.start(id, true)}>
        Run All Until
      </MenuItem>
      <MenuItem icon={Eraser} disabled={busy} onSelect={() => actions.clear(id)}>
        Clear Output
      </MenuItem>
      <MenuItem icon={Eraser} onSelect={() => actions.clear()}>
        Clear All Output
      </MenuItem>
      <MenuItem icon={ListChecks} onSelect={() => openHistory.set({ blockId: id })}>
        Run history
      </MenuItem>
      {!readOnly && (
        <>
          <MenuSeparator />
          {onConvert && (
            <MenuItem icon={FileCode} onSelect={onConvert}>
              Convert to a full compose block
            </MenuItem>
          )}
          <MenuItem icon={Trash2} danger onSelect={onRemove}>
            Delete block
          </MenuItem>
        </>
      )}
    </Menu>
  );
}

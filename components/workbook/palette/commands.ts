import {
  BookPlus,
  Download,
  FastForward,
  FileInput,
  FileOutput,
  LayoutGrid,
  type LucideIcon,
  Plus,
  Settings,
  Trash2,
  Upload,
  Users,
} from 'lucide-react';
import { useTheme } from 'next-themes';
import { runAll } from '@/components/compose/run-all';
import { useStore } from '@/components/live/store';
import { atLeast } from '@/lib/documents/types';
import { useMe } from '../accounts/session';
import { themes } from '../accounts/themes';
import { openDialog } from '../dialogs';
import { downloadZip, useGo } from '../navigation';
import { toolsFor } from '../shell/tools';
import { rootOf, type View } from '../shell/view';
import { chooseUploads, exportPage, importPages, newDocument, openTrash, share } from '../sidebar/actions';

export interface Command {
  label: string;
  icon: LucideIcon;
  run(): void;
}

function commandsIn(view: View): (Command | false)[] {
  const { document } = view;
  const editable = atLeast(view.role, 'editor');
  return [
    editable && { label: 'New document', icon: Plus, run: () => newDocument(view) },
    view.role === 'owner' && { label: 'Share', icon: Users, run: () => share(view) },
    ...toolsFor(view.document),
    editable && { label: 'Upload files', icon: Upload, run: () => chooseUploads(view) },
    editable && { label: 'Import a notebook or Markdown', icon: FileInput, run: () => importPages(view) },
    document?.kind === 'page' && {
      label: 'Export this page',
      icon: FileOutput,
      run: () => exportPage(document),
    },
    editable && { label: 'Open the trash', icon: Trash2, run: () => openTrash(view) },
    { label: 'Download as zip', icon: Download, run: () => downloadZip(view.projectId, rootOf(view)) },
  ];
}

export function useCommands(view?: View): Command[] {
  const go = useGo();
  const { setTheme } = useTheme();
  const person = useMe().data?.person;
  const run = useStore(runAll);
  const commands: (Command | false | null | undefined)[] = [
    ...(view ? commandsIn(view) : []),
    run && { label: 'Run all blocks', icon: FastForward, run },
    person &&
      !person.guest && {
        label: 'New workbook',
        icon: BookPlus,
        run: () => openDialog(import('../home/new-workbook-dialog'), { projectId: view?.projectId }),
      },
    person && { label: 'Go home', icon: LayoutGrid, run: () => go('/') },
    person && { label: 'Settings', icon: Settings, run: () => go('/settings') },
    ...themes.map(({ name, label, icon }) => ({ label: `${label} theme`, icon, run: () => setTheme(name) })),
  ];
  return commands.filter((command) => !!command);
}

import { CalendarClock, FolderOpen, History, ListChecks, type LucideIcon, Sparkles } from 'lucide-react';
import { hasHistory, hasWorkspace, openHistory, workspaceTab } from '@/components/analysis/state';
import { hasAssistant, panelOpen } from '@/components/assistant/state';
import { atLeast, type OpenDocument } from '@/lib/documents/types';
import { openDialog } from '../dialogs';

export interface Tool {
  label: string;
  icon: LucideIcon;
  offered(document: OpenDocument): boolean;
  open(document: OpenDocument): void;
}

/** What can be opened for a document. Each gets a button in the top bar and an entry in the palette. */
const tools: Tool[] = [
  { label: 'Assistant', icon: Sparkles, offered: hasAssistant, open: () => panelOpen.set(!panelOpen.get()) },
  {
    label: 'Files and variables',
    icon: FolderOpen,
    offered: hasWorkspace,
    open: () => workspaceTab.set(workspaceTab.get() ? null : 'files'),
  },
  { label: 'Run history', icon: ListChecks, offered: hasHistory, open: () => openHistory.set({}) },
  {
    label: 'Schedule',
    icon: CalendarClock,
    offered: ({ kind, role }) => (kind === 'page' || kind === 'compose') && atLeast(role, 'editor'),
    open: (document) => openDialog(import('@/components/schedules/schedule-dialog'), { document }),
  },
  {
    label: 'Version history',
    icon: History,
    offered: ({ role }) => atLeast(role, 'editor'),
    open: (document) => openDialog(import('../history/history-dialog'), { document }),
  },
];

export function toolsFor(document: OpenDocument | null | undefined) {
  if (!document) return [];
  return tools
    .filter((tool) => tool.offered(document))
    .map(({ label, icon, open }) => ({ label, icon, run: () => open(document) }));
}

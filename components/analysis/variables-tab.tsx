import { RotateCcw, Variable } from 'lucide-react';
import { type Outputs, trpc } from '@/components/api/client';
import { useLive } from '@/components/live/live-provider';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { toastError } from '@/components/ui/toast';
import { Loaded } from '@/components/workbook/loaded';
import { workspaceChanged } from './state';
import { useKeepsVariables } from './use-keeps-variables';
import { useRefresh } from './use-refresh';
import { VariablesSwitch } from './variables-switch';

type Namespace = Outputs['variables']['list'][number];

function NamespaceView({ workspace, variables, status, named }: Namespace & { named: boolean }) {
  return (
    <section className="pb-2">
      {named && <h3 className="px-4 pt-3 pb-1 font-medium text-muted text-xs">{workspace}</h3>}
      {status.state === 'dropped' && (
        <Notice tone="warn" className="m-3">
          The variables were dropped. {status.reason}
        </Notice>
      )}
      <dl>
        {variables.map(({ name, type, summary }) => (
          <div key={name} className="border-b px-4 py-2">
            <dt className="flex items-baseline justify-between gap-3">
              <span className="truncate font-medium font-mono text-[13px]">{name}</span>
              <span className="max-w-40 shrink-0 truncate text-muted text-xs">{type}</span>
            </dt>
            <dd title={summary} className="truncate font-mono text-muted text-xs/5">
              {summary}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Variables() {
  const documentId = useLive().document.id;
  const list = trpc.variables.list.useQuery({ documentId }, { gcTime: 0 });
  const restart = trpc.variables.restart.useMutation({ onError: toastError, onSuccess: workspaceChanged });
  useRefresh(list);
  return (
    <>
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        <Loaded query={list}>
          {(all) =>
            all.some(({ variables, status }) => variables.length > 0 || status.state === 'dropped') ? (
              all.map((one) => <NamespaceView key={one.workspace} {...one} named={all.length > 1} />)
            ) : (
              <EmptyState icon={Variable} title="No variables yet">
                Run a Python block, and what it defines is listed here.
              </EmptyState>
            )
          }
        </Loaded>
      </div>
      <div className="flex h-11 shrink-0 items-center justify-between border-t px-2">
        <VariablesSwitch />
        <Button
          size="sm"
          variant="ghost"
          icon={RotateCcw}
          busy={restart.isPending}
          onClick={() => restart.mutate({ documentId })}
        >
          Restart Python
        </Button>
      </div>
    </>
  );
}

export function VariablesTab() {
  const [keeps] = useKeepsVariables();
  if (keeps) return <Variables />;
  return (
    <EmptyState icon={Variable} title="Each block starts afresh" action={<VariablesSwitch />}>
      Keep variables to use what one Python block defines in the next, as in a notebook.
    </EmptyState>
  );
}

'use client';

import { Laptop, Server } from 'lucide-react';
import Link from 'next/link';
import { useState } from 'react';
import { trpc } from '@/components/api/client';
import { Field, Input, Select } from '@/components/ui/input';
import { isWorkspaceName } from '@/lib/manifest/uri';
import { CopyField } from '../copy-field';
import { formatMoment } from '../dates';
import { Loaded } from '../loaded';
import { Row, Rows } from '../rows';
import { Part } from './part';

interface Project {
  id: string;
  name: string | null;
}

const REFRESH_MS = 2000;

function HowToConnect({ url, owned }: { url: string; owned: Project[] }) {
  const [projectId, setProjectId] = useState('');
  const [typed, setTyped] = useState('build');
  const valid = isWorkspaceName(typed.trim());
  const name = valid ? typed.trim() : 'NAME';
  const daemon = projectId && ` --daemon ${name.includes(' ') ? `'${name}'` : name} --project ${projectId}`;

  return (
    <Part
      title="Connect a machine"
      lead={
        <>
          Run this in the folder that blocks should work in, with{' '}
          <Link href="/settings/tokens" className="text-accent underline">
            an API token
          </Link>{' '}
          in <code className="text-[13px]">DAMOGRAN_TOKEN</code>. It asks in its terminal before each command.
        </>
      }
    >
      <div className="flex flex-wrap items-start gap-3">
        <Field label="Whose runs it takes" className="min-w-48 flex-1">
          <Select value={projectId} onChange={(event) => setProjectId(event.target.value)}>
            <option value="">Only mine (CLIENT)</option>
            {owned.map(({ id, name }) => (
              <option key={id} value={id}>
                Project: {name} (DAEMON)
              </option>
            ))}
          </Select>
        </Field>
        {projectId && (
          <Field
            label="Daemon name"
            className="min-w-48 flex-1"
            error={valid ? undefined : 'Use letters, digits, “-”, “_” and “.”.'}
          >
            <Input value={typed} autoComplete="off" onChange={(event) => setTyped(event.target.value)} />
          </Field>
        )}
      </div>
      <CopyField wraps label="Command" value={`damogran connect ${url} --dir .${daemon}`} />
      <p className="text-muted text-sm">A bash block runs there when its settings say:</p>
      <CopyField
        label="Settings of the block"
        value={
          projectId
            ? `workspace: {name: "${name}", target: DAEMON}`
            : 'workspace: {name: mine, target: CLIENT}'
        }
      />
    </Part>
  );
}

export function Targets() {
  const connected = trpc.targets.list.useQuery(undefined, { refetchInterval: REFRESH_MS });
  const projects = trpc.projects.list.useQuery().data ?? [];

  return (
    <Loaded query={connected}>
      {({ url, targets }) => (
        <>
          <Part title="Targets" lead="Other machines on which your blocks can run commands and move files.">
            <Rows label="Connected targets" empty="No machine is connected.">
              {targets.map(({ id, daemon, projectId, hostname, dir, since, owner }) => {
                const Icon = daemon ? Server : Laptop;
                const project = projects.find((entry) => entry.id === projectId)?.name;
                return (
                  <Row
                    key={id}
                    mark={<Icon aria-hidden className="size-4 shrink-0 text-success" />}
                    title={daemon ? `Daemon “${daemon}”${project ? ` of ${project}` : ''}` : 'Your client'}
                    detail={`${hostname}:${dir}`}
                  >
                    <span className="text-muted text-xs">
                      Connected {formatMoment(since)}
                      {daemon && ` by ${owner}`}
                    </span>
                  </Row>
                );
              })}
            </Rows>
          </Part>
          <HowToConnect url={url} owned={projects.filter(({ role }) => role === 'owner')} />
        </>
      )}
    </Loaded>
  );
}

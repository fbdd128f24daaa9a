'use client';

import { useState } from 'react';
import { api, type Outputs, trpc } from '@/components/api/client';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { toast } from '@/components/ui/toast';
import { defaultContextTokens, type Provider, providers } from '@/lib/agents/types';
import { messageOf } from '@/lib/errors';
import { Loaded } from '../loaded';
import { Part } from './part';

const looks: Record<Provider, { name: string; url: string; urlHint: string }> = {
  'openai-compatible': {
    name: 'OpenAI-compatible',
    url: 'http://localhost:11434/v1',
    urlHint: 'Of OpenAI, Ollama, llama.cpp or the like, as this server reaches it. Most end in /v1.',
  },
  anthropic: {
    name: 'Anthropic',
    url: 'https://api.anthropic.com/v1',
    urlHint: 'Leave it empty unless you use a gateway.',
  },
};

type Action = 'save' | 'test' | 'remove';

function ModelForm({ stored, reload }: { stored: Outputs['models']['get']; reload(): Promise<unknown> }) {
  const [provider, setProvider] = useState(stored?.provider ?? providers[0]);
  const [baseUrl, setBaseUrl] = useState(stored?.baseUrl ?? '');
  const [busy, setBusy] = useState<Action | null>(null);
  const [outcome, setOutcome] = useState<{ ok: boolean; text: string } | null>(null);
  const locked = stored?.fromEnvironment ?? false;
  const keepsKey = stored?.hasKey && stored.provider === provider && (stored.baseUrl ?? '') === baseUrl;

  async function perform(action: Action, form: FormData): Promise<void> {
    const field = (name: string) => String(form.get(name) ?? '').trim() || undefined;
    const contextTokens = field('tokens') ? Number(field('tokens')) : undefined;
    const given = {
      provider,
      baseUrl: field('url'),
      model: field('model') ?? '',
      apiKey: field('key'),
      contextTokens,
    };
    if (action === 'test') {
      const { ok, text } = await api.models.test.mutate(locked ? undefined : given);
      return setOutcome({ ok, text: ok ? `The model answered: ${text}` : text });
    }
    await (action === 'save' ? api.models.set.mutate(given) : api.models.remove.mutate());
    await reload();
    toast(action === 'save' ? 'The model is saved.' : 'The model is disconnected.');
  }

  function start(action: Action, form: HTMLFormElement | null): void {
    if (!form || (action !== 'remove' && !form.reportValidity())) return;
    setBusy(action);
    setOutcome(null);
    perform(action, new FormData(form))
      .catch((error: unknown) => setOutcome({ ok: false, text: messageOf(error) }))
      .finally(() => setBusy(null));
  }

  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onChange={() => setOutcome(null)}
      onSubmit={(event) => {
        event.preventDefault();
        start('save', event.currentTarget);
      }}
    >
      {locked && (
        <Notice>This model is set by the DAMOGRAN_LLM_ variables of the server. Change it there.</Notice>
      )}
      <fieldset disabled={locked} className="flex min-w-0 flex-col gap-4">
        <Field label="Provider">
          <Select value={provider} onChange={(event) => setProvider(event.target.value as Provider)}>
            {providers.map((one) => (
              <option key={one} value={one}>
                {looks[one].name}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Base URL" hint={looks[provider].urlHint}>
          <Input
            name="url"
            type="url"
            value={baseUrl}
            placeholder={looks[provider].url}
            required={provider !== 'anthropic'}
            onChange={(event) => setBaseUrl(event.target.value)}
          />
        </Field>
        <Field label="Model" hint="Its name at the provider. Agents need one that can call tools.">
          <Input name="model" defaultValue={stored?.model} autoComplete="off" spellCheck={false} required />
        </Field>
        <Field
          label="API key"
          hint="It is stored encrypted, and never shown again. A local server may need none."
        >
          <Input
            name="key"
            type="password"
            autoComplete="new-password"
            placeholder={keepsKey ? 'Leave empty to keep the stored key' : undefined}
          />
        </Field>
        <Field label="Context window" hint="In tokens. Long conversations are shortened to fit it.">
          <Input
            name="tokens"
            type="number"
            min={4096}
            defaultValue={stored?.contextTokens}
            placeholder={String(defaultContextTokens[provider])}
          />
        </Field>
      </fieldset>
      {outcome && <Notice tone={outcome.ok ? 'success' : 'danger'}>{outcome.text}</Notice>}
      <div className="flex flex-wrap gap-2">
        {!locked && (
          <Button type="submit" variant="primary" busy={busy === 'save'}>
            Save model
          </Button>
        )}
        <Button busy={busy === 'test'} onClick={(event) => start('test', event.currentTarget.form)}>
          Test connection
        </Button>
        {stored && !locked && (
          <Button
            variant="ghost"
            className="ml-auto"
            busy={busy === 'remove'}
            onClick={(event) => start('remove', event.currentTarget.form)}
          >
            Disconnect
          </Button>
        )}
      </div>
    </form>
  );
}

export function Models() {
  const model = trpc.models.get.useQuery();
  return (
    <Part
      title="Language model"
      lead="Agent blocks, llm tasks and the assistant use it. Prompts, and the files and documents that they read, are sent to it."
    >
      <Loaded query={model}>
        {(stored) => <ModelForm key={JSON.stringify(stored)} stored={stored} reload={model.refetch} />}
      </Loaded>
    </Part>
  );
}

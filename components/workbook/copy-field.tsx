'use client';

import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Input, Textarea } from '@/components/ui/input';
import { toast } from '@/components/ui/toast';

export function CopyField({ label, value, wraps }: { label: string; value: string; wraps?: boolean }) {
  const Box = wraps ? Textarea : Input;
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy(): Promise<void> {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(value);
      setCopied(value);
    } catch {
      // Browsers keep the clipboard from a site without HTTPS.
      toast('The text is selected. Press Ctrl+C to copy it.');
    }
  }

  return (
    <div className="flex gap-2">
      <Box
        ref={input}
        readOnly
        aria-label={label}
        value={value}
        className="resize-none font-mono"
        onFocus={(event) => event.target.select()}
      />
      <Button icon={copied === value ? Check : Copy} onClick={copy}>
        {copied === value ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}

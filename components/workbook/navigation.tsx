'use client';

import { useRouter } from 'next/navigation';
import { type ComponentProps, useCallback } from 'react';
import { API_ROOT } from '@/lib/documents/url';

/** Goes to an address. From one document to another it asks Next for nothing, as they share one view. */
export function useGo(): (url: string) => void {
  const router = useRouter();
  return useCallback(
    (url) => {
      if (![url, location.pathname].every((path) => path.startsWith('/p/'))) router.push(url);
      else if (url !== location.pathname) history.pushState(null, '', url);
    },
    [router],
  );
}

export function GoLink({ href, onClick, ...rest }: ComponentProps<'a'> & { href: string }) {
  const go = useGo();
  return (
    <a
      href={href}
      {...rest}
      onClick={(event) => {
        onClick?.(event);
        if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        go(href);
      }}
    />
  );
}

/** A link, where `location.assign` would ask a tab with unsent edits whether to leave. */
export function download(url: string, name = ''): void {
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
}

export function downloadZip(projectId: string, folder: string): void {
  download(`${API_ROOT}/projects/${projectId}/zip?${new URLSearchParams({ folder })}`);
}

export function signInUrl(): string {
  const next = location.pathname + location.search;
  return next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`;
}

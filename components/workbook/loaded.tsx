import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { Loading } from '@/components/ui/spinner';

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: { message: string } | null };
  children(data: Data): ReactNode;
}

/** A query's data, or its progress, or the reason why it failed. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.error) return <Notice tone="danger">{query.error.message}</Notice>;
  return query.data === undefined ? <Loading /> : children(query.data);
}

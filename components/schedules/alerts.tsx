'use client';

import dynamic from 'next/dynamic';
import { trpc } from '@/components/api/client';

const AlertList = dynamic(() => import('./alert-list'));

/** Schedules that failed or paused by themselves. Most days there is none, and nothing more is loaded. */
export function ScheduleAlerts() {
  const { data = [], refetch } = trpc.schedules.alerts.useQuery(undefined, { refetchInterval: 60_000 });
  return data.length > 0 && <AlertList alerts={data} onChange={refetch} />;
}

import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { UiProvider } from '@/components/ui/provider';
import './globals.css';

export const metadata: Metadata = { title: 'Damogran' };

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    // The theme's class is set before React starts, so that a dark page never flashes white.
    <html lang="en" suppressHydrationWarning>
      <body>
        <UiProvider>{children}</UiProvider>
      </body>
    </html>
  );
}

import type { ReactNode } from 'react';
import { ApiProvider } from '@/components/api/provider';
import { UiProvider } from '@/components/ui/provider';
import { DialogHost } from '@/components/workbook/dialogs';
import './globals.css';

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    // The theme's class is set before React starts, so that a dark page never flashes white.
    <html lang="en" suppressHydrationWarning>
      <body>
        <ApiProvider>
          <UiProvider>
            {children}
            <DialogHost />
          </UiProvider>
        </ApiProvider>
      </body>
    </html>
  );
}

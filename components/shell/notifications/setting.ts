import { useSyncExternalStore } from 'react';
import { toastError, toastSuccess } from '@/components/ui/toast';

/** Stored beside the browser's permission, which a page cannot give back. */
const WANTED = 'dlg:notifications';

const REFUSED = {
  message: 'This browser does not allow notifications from here.',
  fix: 'Allow them in its settings for this site, or use `dlg config set-notify`.',
};

/** Whether this browser shows notifications. All its tabs agree. */
export function useNotificationsOn(): boolean {
  return useSyncExternalStore(subscribe, areOn, () => false);
}

/** Only for a click or a key, because it may ask for the permission. */
export async function toggleNotifications(): Promise<void> {
  const wanted = !areOn();
  if (wanted && 'Notification' in window) await Notification.requestPermission();

  try {
    localStorage.setItem(WANTED, String(wanted));
  } catch {
    // `areOn` finds the same, and the person is told below.
  }
  // The browser tells only the other tabs.
  window.dispatchEvent(new Event('storage'));

  if (!wanted) toastSuccess('Notifications are off');
  else if (areOn()) toastSuccess('Notifications are on', 'Keep a tab of the workspace open.');
  else toastError(REFUSED);
}

function areOn(): boolean {
  try {
    return Notification.permission === 'granted' && localStorage.getItem(WANTED) === 'true';
  } catch {
    return false;
  }
}

function subscribe(listener: () => void): () => void {
  const leave = new AbortController();
  // The permission can be changed in the browser's own settings, from which the focus comes back.
  for (const type of ['storage', 'focus'])
    window.addEventListener(type, listener, { signal: leave.signal });
  return () => leave.abort();
}

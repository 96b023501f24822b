import { useEffect, useEffectEvent, useState } from "react";

/** What `load` gives for the current key: undefined until it has come, and null if it failed. */
export function useLoaded<T>(key: string, load: () => Promise<T>): T | null | undefined {
  const [loaded, setLoaded] = useState<{ key: string; value: T | null }>();
  const begin = useEffectEvent(load);
  useEffect(() => {
    let isWanted = true;
    const finish = (value: T | null) => isWanted && setLoaded({ key, value });
    begin().then(finish, () => finish(null));
    return () => void (isWanted = false);
  }, [key]);
  return loaded?.key === key ? loaded.value : undefined;
}

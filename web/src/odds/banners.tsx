// The banners that say when a question is not under the game's own rules.

import type { JSX } from "preact";
import type { QuestionViewName, Router } from "../router";

interface BannerProps {
  router: Router;
  view: QuestionViewName;
}

export function OtherRulesBanner({ router, view }: BannerProps): JSX.Element | null {
  const otherRules = router.forms[view]?.other_rules;
  if (!otherRules || router.linkedFiles[view]) return null;
  return (
    <div class="other-rules">
      <p>{otherRules.message}</p>
      <button class="quiet" onClick={() => router.returnToGame(view)}>
        {otherRules.leave_label}
      </button>
    </div>
  );
}

/** Says that the rules came with someone's link, and offers to keep them beside the user's own. */
export function LinkedFilesBanner({ router, view }: BannerProps): JSX.Element | null {
  const linked = router.linkedFiles[view];
  if (!linked) return null;
  const keepCopy = async (): Promise<void> => {
    const line = router.forms[view]?.line;
    await router.designStore.edit({ change: "adopt", files: linked.files, line });
    location.hash = router.addressOf("design");
  };
  const fileNames = linked.files.map((file) => file.name).join(", ");
  return (
    <div class="other-rules">
      <p>This link brought its own rules: {fileNames}. Your game is unchanged.</p>
      {linked.changes.length > 0 && (
        <details>
          <summary>Its house rules</summary>
          <ul>
            {linked.changes.map((change) => (
              <li>{change}</li>
            ))}
          </ul>
        </details>
      )}
      <button class="quiet" onClick={keepCopy}>
        Keep a copy
      </button>
      <button class="quiet" onClick={() => router.returnToGame(view)}>
        Leave the link's rules
      </button>
    </div>
  );
}

date: 2026-12-18
branch: feat/wishlist
goal: >
  Let people share a
  wishlist by link.
next:
  - task: Store the link's token
    status: done
  - Render the shared page
questions:
  - Should a link expire?

# A job for GitHub Actions. It fails where under 90% of a chatbot's claims rest on the manuals.
name: Check the chatbot's answers
on: [pull_request]
jobs:
  faithfulness:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        id: cache
        with:
          path: |
            ~/.cargo/bin/sequitur
            ~/.cache/sequitur
          key: sequitur-${{ vars.SEQUITUR_COMMIT }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: >
          cargo install --locked --git ${{ vars.SEQUITUR_URL }} --rev ${{ vars.SEQUITUR_COMMIT }}
          trainer --no-default-features --profile dist
      # A step of your own writes log.jsonl here.
      - run: sequitur check --pairs log.jsonl --against manuals --summary --fail-under 0.9 --report report.html
      - if: always()
        uses: actions/upload-artifact@v4
        with: { name: report, path: report.html }

"""What documents and tables share: telling what bytes hold, and reading text and dates out of them."""

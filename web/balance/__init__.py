"""The balance report: one HTML file, made by `companion simulate --report`."""

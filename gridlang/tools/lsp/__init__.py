"""The language server. It only translates: the answers come from the modules beside this folder."""

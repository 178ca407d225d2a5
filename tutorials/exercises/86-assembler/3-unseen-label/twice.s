        .text
twice:  leal    (%rdi,%rdi), %eax
        ret

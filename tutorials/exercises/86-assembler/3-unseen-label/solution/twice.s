        .text
        .globl  twice
twice:  leal    (%rdi,%rdi), %eax
        ret

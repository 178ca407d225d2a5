        .text
        .globl  sum
sum:    movl    (%rdi), %eax
        ret

        .text
        .globl  sum
sum:    xorl    %eax, %eax
.Lnext: testq   %rsi, %rsi
        je      .Ldone
        addl    (%rdi), %eax
        addq    $4, %rdi
        decq    %rsi
        jmp     .Lnext
.Ldone: ret
